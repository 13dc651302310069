"""Changed facts that the alignment shows. The head sees them, and the policy acts on them."""
