"""The values that pass between the layers. They are stored as JSON, so names and fields are a stored format."""
