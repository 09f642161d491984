"""Trains and exports the coreference model. The product never needs this package."""

import torch

# Gradients of confident spans underflow, and a CPU is many times slower on such numbers.
# Threads inherit the setting, so it comes before any is started.
torch.set_flush_denormal(True)
