"""Guards on the JSON inside the database: a snapshot of its types for each revision, and the stored rows."""
