"""The one runner behind report, check, pin and pytest."""
