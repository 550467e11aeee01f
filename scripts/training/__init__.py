"""The parts of `train_network.py`."""
