// SPDX-License-Identifier: Apache-2.0
// A convolution takes the model's cycles and equals its definition, for all contents of the RAMs
// and whatever the bus does meanwhile, short of a CLEAR. It leaves its operands as they were.
module arithmetic
  `include "ports.svh"

  logic [7:0] cycle = '0;
  logic [LENGTH-1:0][Q_BITS-1:0] a, a_q, result, expected;
  logic [LENGTH-1:0][1:0] b, b_q, addend, addend_q;
  logic adds_q;

  for (genvar i = 0; i < LENGTH; i++) begin : g_coefficient
    assign a[i] = `CORE.u_wide_ram.macro[i/2*2][i%2*Q_BITS+:Q_BITS];
    assign result[i] = `CORE.u_wide_ram.macro[i/2*2+1][i%2*Q_BITS+:Q_BITS];
    assign b[i] = `CORE.u_ternary_ram.macro[i/4*2][i%4*2+:2];
    assign addend[i] = `CORE.u_ternary_ram.macro[i/4*2+1][i%4*2+:2];
  end

  always_ff @(posedge clk_i) begin
    cycle <= cycle + 1'b1;
    if (cycle == 1) {a_q, b_q, addend_q, adds_q} <= {a, b, addend, wb_dat_i[16]};
  end

  function automatic logic [Q_BITS-1:0] times(input logic [1:0] trit, input logic [Q_BITS-1:0] x);
    return trit == 2'b01 ? x : trit == 2'b11 ? -x : '0;
  endfunction

  // Each result's sum after j terms, taken in its lane's order.
  logic [LENGTH-1:0][LENGTH:0][Q_BITS-1:0] partial;

  for (genvar k = 0; k < LENGTH; k++) begin : g_result
    assign partial[k][0] = '0;
    for (genvar j = 1; j <= LENGTH; j++) begin : g_term
      localparam int I = (k / LANES * LANES + j) % LENGTH;
      assign partial[k][j] = partial[k][j-1] + times(b_q[(k-I+LENGTH)%LENGTH], a_q[I]);
    end
    assign expected[k] = partial[k][LENGTH] + times(addend_q[k], Q_BITS'(adds_q));

    // Steps on the way, which spare the solver a search.
    localparam int BEGINS = 3 + LANES + k / LANES * (1 + LENGTH + LANES);
    for (genvar j = 0; j <= LENGTH; j++) begin : g_step
      always_comb
        if (cycle == BEGINS + j)
          assert (`CORE.u_lanes.sums_q[k%LANES*Q_BITS+:Q_BITS] == partial[k][j]);
    end
    always_comb if (cycle > BEGINS + LENGTH + k % LANES) assert (result[k] == expected[k]);
  end

  always_comb begin
    assume (rst_ni == (cycle != 0) && !`CORE.clear);
    if (cycle == 0) assume (!wb_cyc_i);
    if (cycle == 1) assume (`CORE.start && wb_dat_i[15:0] == LENGTH - 1);
    if (cycle > 1) keeps_its_operands : assert ({a, b, addend} == {a_q, b_q, addend_q});
    if (cycle > 1 && cycle < CYCLES + 2) stays_busy : assert (`CORE.busy);
    if (cycle == CYCLES + 2) begin
      ends_on_time : assert (!`CORE.busy && `CORE.u_port.done_q);
      equals_its_definition : assert (result == expected);

      a_result : cover (result != 0 && adds_q && `CORE.u_port.error_q);
    end
  end
endmodule
