// SPDX-License-Identifier: Apache-2.0
// The core in its flip-flop form, held in reset for the first cycle and free after it. Its RAMs
// start with any contents.
module harness #(
    parameter int N = 509,
    parameter int Q_BITS = 11,
    parameter int LANES = 32
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [10:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        irq_o
);
  logic started = 1'b0;

  always_ff @(posedge clk_i) started <= 1'b1;
  always_comb if (!started) assume (!rst_ni);

  ntru #(N, Q_BITS, LANES) u_core (
      .test_en_i(1'b0),
      .*
  );
endmodule
