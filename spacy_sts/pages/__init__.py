"""What people look at: notebook output and HTML pages."""
