"""Building a space for Dinu and Thater's system."""
