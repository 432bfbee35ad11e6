"""What the replay, the review and the luck of a match show."""
