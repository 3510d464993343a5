// SPDX-License-Identifier: Apache-2.0
// The core keeps the Wishbone rules, and never stalls.
module wishbone
  `include "ports.svh"

  wishbone_rules #(11) u_rules (
      .may_stall_i(1'b0),
      .*
  );

`ifdef PROVE
  always_comb
    if (rst_ni) begin
      assert (u_rules.waited == 8'(`CORE.u_port.u_slave.ack_q));
      assert (u_rules.waiting || u_rules.waited == 0);
    end
`endif
endmodule
