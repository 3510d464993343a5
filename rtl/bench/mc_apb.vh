  // An APB4 master.
  reg psel = 1'b0, penable = 1'b0, pwrite = 1'b0;
  reg [ADDRESS_BITS+1:0] paddr = 0;
  reg [3:0] pstrb = 0;
  reg [31:0] pwdata = 0;
  wire [31:0] prdata;
  wire pready, pslverr;

`define MC_PORTS \
      .clk_i(clk), .rst_ni(rst_n), .test_en_i(1'b0), .irq_o(irq), \
      .psel_i(psel), .penable_i(penable), .pwrite_i(pwrite), .paddr_i(paddr), .pstrb_i(pstrb), \
      .pwdata_i(pwdata), .prdata_o(prdata), .pready_o(pready), .pslverr_o(pslverr)

  reg is_bad = 1'b0;  // the transfers are meant to fail

  task transfer(input writes, input integer offset, input [3:0] bytes, input [31:0] value);
    integer waited;
    begin
      {psel, pwrite, paddr, pstrb, pwdata} = {1'b1, writes, offset[ADDRESS_BITS+1:0], bytes, value};
      tick;
      penable = 1'b1;
      @(negedge clk);
      for (waited = 0; pready !== 1'b1; waited = waited + 1) begin
        count_wait_state(waited);
        @(negedge clk);
      end
      if (pslverr !== is_bad) fail("PSLVERR is wrong");
      data = prdata;
      tick;
      {psel, penable} = 2'b00;
      transfers = transfers + 1;
      if (transfers % 3 == 0) tick;
    end
  endtask

  task check_bus;
    begin
      is_bad = 1'b1;
      write(ID, 0);  // read-only
      check('h8, 0);  // write-only
      write('h1c, 0);  // no register
      check('h1c, 0);
      write(IRQ + 1, 1);  // unaligned
      check(ID + 2, 0);
      transfer(1'b1, IRQ, 4'b0001, 1);  // less than a word
      is_bad = 1'b0;

      // A write to another slave, which shares every line but PSEL.
      pstrb = 4'b1111;
      tick;
      penable = 1'b1;
      repeat (2) tick;
      if (pslverr !== 1'b0) fail("PSLVERR is set without PSEL");
      penable = 1'b0;

      // None of these has reached the core.
      check(IRQ, 0);
      check(STATUS, 0);
    end
  endtask
