"""Frames with Pillow, and faces onto a ReportLab canvas."""
