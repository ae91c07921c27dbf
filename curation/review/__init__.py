"""The queue of candidates, and the pages where editors decide."""
