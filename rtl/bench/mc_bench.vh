  // What every bench shares: the clock, the registers that all cores have, and the verdict.
  localparam integer ID = 'h0, PARAMS = 'h4, STATUS = 'hc, IRQ = 'h10;
  localparam [31:0] BUSY = 1, DONE = 2, ERROR = 4;
  localparam integer LONGEST_WAIT = 100000;

  reg clk = 1'b0, rst_n = 1'b1;
  wire irq;
  always #5 clk = !clk;

  reg [31:0] data;  // from the last read
  reg may_stall = 1'b0;
  integer seed, transfers = 0, wait_states = 0;

  task fail(input [8*64-1:0] cause);
    begin
      $display("FAIL: %0s, at time %0d with +seed=%0d", cause, $time, seed);
`ifdef __ICARUS__
      $fatal(1);
`else
      $stop;
`endif
    end
  endtask

  // Outputs change just after a rising edge.
  task tick;
    begin
      @(posedge clk);
      #1;
    end
  endtask

  task count_wait_state(input integer so_far);
    begin
      if (!may_stall || so_far > LONGEST_WAIT) fail("a transfer was not answered in time");
      wait_states = wait_states + 1;
    end
  endtask

  // Our own generator, so that every simulator draws the same operands.
  reg [63:0] random_state;
  reg [31:0] random_word;

  task draw;
    begin
      random_state = random_state * 64'd6364136223846793005 + 64'd1442695040888963407;
      random_word  = random_state[63:32];
    end
  endtask

  task write(input integer offset, input [31:0] value);
    transfer(1'b1, offset, 4'b1111, value);
  endtask

  task read(input integer offset);
    transfer(1'b0, offset, 4'b0000, 32'b0);
  endtask

  task check(input integer offset, input [31:0] wanted);
    begin
      read(offset);
      if (data !== wanted) begin
        $display("offset %0h holds %h, and should hold %h", offset, data, wanted);
        fail("a wrong word was read");
      end
    end
  endtask

  task check_error_flag;
    begin
      read(STATUS);
      if ((data & ERROR) !== ERROR) fail("a refused access did not set ERROR");
      write(STATUS, ERROR);
    end
  endtask

  task await_interrupt(input integer limit);
    integer cycles;
    for (cycles = 0; irq !== 1'b1; cycles = cycles + 1) begin
      if (cycles > limit) fail("no interrupt came");
      tick;
    end
  endtask

  initial begin
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    random_state = {32'b0, seed};
    tick;
    rst_n = 1'b0;
    repeat (2) tick;
    rst_n = 1'b1;
    repeat (2) tick;

    check(ID, ID_VALUE);
    check(PARAMS, PARAMS_VALUE);
    check(STATUS, 0);
    check_bus;
    write(IRQ, 1);
    check(IRQ, 1);
    if (irq !== 1'b0) fail("the interrupt came before any command");
    check_core;
    write(STATUS, DONE);
    if (irq !== 1'b0) fail("the interrupt cannot be lowered");
    $display("PASS: %0d transfers, %0d wait states", transfers, wait_states);
    $finish;
  end
