// SPDX-License-Identifier: Apache-2.0
// A core between registers, behind three pins. alone.py defines CORE and ADDRESS_BITS.

// Synthesis keeps this boundary, so that the core can be counted without the registers.
(* keep_hierarchy *)
module mc_alone_core (
    input  logic                      clk_i,
    input  logic [`ADDRESS_BITS+39:0] inputs_i,
    output logic [              33:0] outputs_o
);
  `CORE u_core (
      .clk_i,
      .rst_ni(inputs_i[0]),
      .test_en_i(1'b0),
      .wb_cyc_i(inputs_i[1]),
      .wb_stb_i(inputs_i[2]),
      .wb_we_i(inputs_i[3]),
      .wb_sel_i(inputs_i[7:4]),
      .wb_dat_i(inputs_i[39:8]),
      .wb_adr_i(inputs_i[40+:`ADDRESS_BITS]),
      .wb_dat_o(outputs_o[31:0]),
      .wb_ack_o(outputs_o[32]),
      .irq_o(outputs_o[33])
  );
endmodule

module mc_alone (
    input  logic clk_i,
    input  logic serial_i,
    output logic parity_o
);
  logic [`ADDRESS_BITS+39:0] inputs_q;
  logic [33:0] outputs_d, outputs_q;

  mc_alone_core u_core (
      .clk_i,
      .inputs_i (inputs_q),
      .outputs_o(outputs_d)
  );

  always_ff @(posedge clk_i) begin
    inputs_q  <= {inputs_q[`ADDRESS_BITS+38:0], serial_i};
    outputs_q <= outputs_d;
    parity_o  <= ^outputs_q;
  end
endmodule
