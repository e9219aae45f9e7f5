"""Cases: written ones, generated ones, and the suite that a spec makes of both."""
