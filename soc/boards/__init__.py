"""The FPGA boards: their designs, firmware and bitstreams."""
