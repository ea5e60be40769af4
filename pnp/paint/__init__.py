"""Turn faces into a PDF, with frames painted by Pillow, and a PDF into pixels."""
