"""Simulates an FPGA board at its pins, from its RTL or from its synthesised netlist."""
