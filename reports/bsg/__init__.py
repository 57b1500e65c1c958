"""BSG's own report sections."""
