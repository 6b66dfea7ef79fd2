"""A parry or dodge: its `options`, `ask` for one, then `prepare`, `decide` and `apply` it."""
