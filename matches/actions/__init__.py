"""Every write: load, ask the rules, save."""
