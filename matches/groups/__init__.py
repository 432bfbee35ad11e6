"""The regulars: a group of people, the devices that follow it, and its evenings."""
