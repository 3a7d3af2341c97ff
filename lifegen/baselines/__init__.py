"""Rules that use no model, and the audit that runs them."""
