"""Check faces and pages before anything is printed, and lay out the report as a PDF."""
