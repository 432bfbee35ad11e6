"""Values for the templates that several features share."""
