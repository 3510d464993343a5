// SPDX-License-Identifier: Apache-2.0
// Two copies that hold different polynomials look the same in every cycle: on the bus, on the
// interrupt line, and at the addresses and enables of their RAMs. Only a word of RESULT may
// differ, and only while the core is idle.
module secrecy
  `include "ports.svh"

  logic [31:0] second_dat_o;
  logic second_ack_o, second_irq_o, shows_result;

  assign shows_result = wb_adr_i >= RESULT && wb_adr_i < B && !`CORE.busy;

  harness #(N, Q_BITS, LANES) u_second (
      .wb_dat_i(wb_adr_i >= A ? other_dat_i : wb_dat_i),
      .wb_dat_o(second_dat_o),
      .wb_ack_o(second_ack_o),
      .irq_o(second_irq_o),
      .*
  );

  wishbone_rules #(11) u_rules (
      .may_stall_i(1'b0),
      .*
  );

  `define SAME(signal) (`CORE.signal == u_second.u_core.signal)

  always_comb
    if (rst_ni) begin
      same_timing : assert ({wb_ack_o, irq_o} == {second_ack_o, second_irq_o});
      same_data : assert (shows_result || wb_dat_o == second_dat_o);
      same_wide_accesses :
      assert (`SAME(wide_read) && `SAME(wide_write) && `SAME(wide_address) && `SAME(wide_lanes));
      same_ternary_accesses :
      assert (`SAME(ternary_read) && `SAME(ternary_ram_write) && `SAME(ternary_address));
      same_clock_enables : assert (`SAME(u_lanes.slides) && `SAME(u_lanes.u_sums.en_i));
      the_bus_never_reads_a : assert (!`CORE.result_read || `CORE.wide_address[0]);

      a_result_can_differ : cover (irq_o && wb_ack_o && wb_dat_o != second_dat_o);
    end

`ifdef PROVE
  // The invariant that makes it inductive: all control state is equal.
  always_comb begin
    assert (u_first.started == u_second.started);
    if (rst_ni) begin
      assert (`SAME(u_sequencer.u_state.q_o) && `SAME(u_port.u_command.q_o));
      assert (`SAME(u_port.u_flags.q_o) && `SAME(u_port.u_slave.ack_q));
      assert (`SAME(u_port.has_results_q));
      assert (u_rules.waited == 8'(`CORE.u_port.u_slave.ack_q));
      assert (u_rules.waiting || u_rules.waited == 0);
    end
  end
`endif
endmodule
