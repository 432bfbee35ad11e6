"""Forms: what people type, checked and cleaned."""
