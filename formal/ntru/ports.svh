// SPDX-License-Identifier: Apache-2.0
// The parameters and free inputs that every proof starts with.
#(
    parameter int N = 509,
    parameter int Q_BITS = 11,
    parameter int LANES = 32,
    parameter int LENGTH = N,  // of the command, where a proof fixes it
    parameter int CYCLES = 0   // that the model gives for that command
) (
    input logic        clk_i,
    input logic        rst_ni,
    input logic        wb_cyc_i,
    input logic        wb_stb_i,
    input logic        wb_we_i,
    input logic [10:0] wb_adr_i,
    input logic [ 3:0] wb_sel_i,
    input logic [31:0] wb_dat_i,
    input logic [31:0] other_dat_i  // for a second copy
);
  // Word addresses, from core.toml.
  localparam logic [10:0] A = 512, RESULT = 1024, B = 1536;

  logic [31:0] wb_dat_o;
  logic wb_ack_o, irq_o;

  harness #(N, Q_BITS, LANES) u_first (.*);

  `define CORE u_first.u_core
