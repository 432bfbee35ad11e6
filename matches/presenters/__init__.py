"""From the rules' values to what templates show. Nothing here decides a rule."""
