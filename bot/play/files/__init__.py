"""Characters and campaigns as versioned JSON files."""
