// SPDX-License-Identifier: Apache-2.0
// Whenever a CLEAR ends, whatever it interrupted, every bit that can hold a coefficient is zero.
module erasure
  `include "ports.svh"

  localparam int WORDS = 8;  // N and LANES are at most that

  logic cleared = 1'b0;
  logic [WORDS-1:0] holds_something;

  always_ff @(posedge clk_i) cleared <= rst_ni && `CORE.phase == ntru_pkg::FLUSH;

  for (genvar i = 0; i < WORDS; i++) begin : g_word
    assign holds_something[i] = `CORE.u_wide_ram.macro[i] != 0 || `CORE.u_ternary_ram.macro[i/2] != 0;
  end

  always_comb begin
    if (!u_first.started) assume (!wb_cyc_i);
    if (rst_ni && cleared) begin
      empty_rams : assert (holds_something == 0);
      empty_ram_outputs : assert (`CORE.wide_out == 0 && `CORE.ternary_out == 0);
      empty_lanes : assert (`CORE.u_lanes.sums_q == 0 && `CORE.u_lanes.window == 0);

      a_clear_ends : cover (1'b1);
    end
  end
endmodule
