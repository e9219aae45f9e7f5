"""Learns a vocabulary for the method of a spec."""
