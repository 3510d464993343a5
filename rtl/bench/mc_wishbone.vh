  // A classic Wishbone master.
  reg cyc = 1'b0, we = 1'b0;
  reg [ADDRESS_BITS-1:0] address = 0;
  reg [3:0] sel = 0;
  reg [31:0] to_core = 0;
  wire [31:0] from_core;
  wire ack;

`define MC_PORTS \
      .clk_i(clk), .rst_ni(rst_n), .test_en_i(1'b0), .irq_o(irq), \
      .wb_cyc_i(cyc), .wb_stb_i(cyc), .wb_we_i(we), .wb_adr_i(address), .wb_sel_i(sel), \
      .wb_dat_i(to_core), .wb_dat_o(from_core), .wb_ack_o(ack)

  task transfer(input writes, input integer offset, input [3:0] bytes, input [31:0] value);
    integer waited;
    begin
      {cyc, we, address, sel, to_core} = {1'b1, writes, offset[ADDRESS_BITS+1:2], bytes, value};
      tick;
      @(negedge clk);
      for (waited = 0; ack !== 1'b1; waited = waited + 1) begin
        count_wait_state(waited);
        @(negedge clk);
      end
      data = from_core;
      tick;
      cyc = 1'b0;
      transfers = transfers + 1;
      if (transfers % 3 == 0) tick;
    end
  endtask

  // This bus has no error line: a refusal shows in STATUS.
  task check_bus;
    begin
      write(ID, 0);
      check_error_flag;
      transfer(1'b1, IRQ, 4'b0001, 1);
      check_error_flag;
      check(IRQ, 0);
      check(STATUS, 0);
    end
  endtask
