"""Everything that turns typed or pasted text into values. The other subjects never import it."""
