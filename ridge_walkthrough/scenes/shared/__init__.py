"""What several scenes have in common: the dots, the twins, the price λ and a simulated world."""
