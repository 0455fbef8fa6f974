"""What earlier releases stored and promised. Files here are added to, and never changed or removed."""
