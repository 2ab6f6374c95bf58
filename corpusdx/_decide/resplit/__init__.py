"""`resplit`: compare a corpus's split with random ones, and propose a new one."""
