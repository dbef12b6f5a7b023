# One library per family of stock behaviours, written on the public headers alone.
