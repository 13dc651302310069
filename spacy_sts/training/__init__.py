"""What builds models, the shipped ones included."""
