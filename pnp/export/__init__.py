"""Exports: pictures for virtual tables and print services, and the kit to publish."""
