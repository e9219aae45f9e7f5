"""Plants faults in independent ports, and scores how many the suite catches and explains."""
