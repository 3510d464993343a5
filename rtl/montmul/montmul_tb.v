// SPDX-License-Identifier: Apache-2.0
// Runs every command on random numbers of three lengths, through a full queue, and compares the
// core with plain arithmetic.
// The last line is PASS, or the run stops at FAIL. +seed=N chooses other operands.
module montmul_tb;
  parameter integer W = 32;
  parameter integer ASIC = 0;

  localparam integer ADDRESS_BITS = 12;
  localparam [31:0] ID_VALUE = 32'h4d4f4e01;
  localparam [31:0] PARAMS_VALUE = 1024 << 16 | 96 << 8 | W;

`include "mc_bench.vh"
`include "mc_wishbone.vh"

  montmul #(.W(W), .ASIC(ASIC)) u_core (`MC_PORTS);

  localparam integer CLEAR = 'h8, MODULUS = 'h14, INVERSE = 'h18, RAM = 'h2000;
  localparam integer MUL = 'h20, ADD = 'h24, SUB = 'h28, SELECT = 'h2c, COPY = 'h30;
  localparam [31:0] ZERO = 8;
  localparam integer MOST_WORDS = 11, BITS = 32 * MOST_WORDS + 2;

  // Elements by number, spread over the whole RAM. 0 is the modulus, and 1 the scratch element.
  localparam integer ELEMENTS = 11, STRIDE = 101;
  reg [BITS-1:0] element[0:ELEMENTS-1];
  reg [BITS-1:0] m;
  integer words;

  function [BITS-1:0] reduced(input [BITS-1:0] value);
    reduced = value < m ? value : value - m;
  endfunction

  // ab/R, by halving once for each bit of a.
  function [BITS-1:0] product(input [BITS-1:0] a, input [BITS-1:0] b);
    reg [BITS-1:0] sum;
    integer i;
    begin
      sum = 0;
      for (i = 0; i < 32 * words; i = i + 1) begin
        if (a[i]) sum = sum + b;
        sum = (sum[0] ? sum + m : sum) >> 1;
      end
      product = reduced(sum);
    end
  endfunction

  task load_random(input integer number);
    reg [BITS-1:0] value;
    integer i;
    begin
      value = 0;
      for (i = 0; i < words; i = i + 1) begin
        draw;
        value[32*i+:32] = random_word;
      end
      if (number == 0) {value[32*words-1], value[0]} = 2'b11;
      element[number] = number == 0 ? value : reduced(value);
      for (i = 0; i < words; i = i + 1)
        write(RAM + 8 * STRIDE * number + 4 * i, element[number][32*i+:32]);
    end
  endtask

  task open_modulus;
    reg [31:0] inverse;
    begin
      load_random(0);
      m = element[0];
      inverse = 1;
      repeat (5) inverse = inverse * (2 - m[31:0] * inverse);
      write(MODULUS, words << 20 | STRIDE);
      write(INVERSE, -inverse);
    end
  endtask

  task queue(input integer command, input integer out, a, b, take_b);
    begin
      write(command, take_b << 30 | STRIDE * b << 20 | STRIDE * a << 10 | STRIDE * out);
      case (command)
        MUL: element[out] = product(element[a], element[b]);
        ADD: element[out] = reduced(element[a] + element[b]);
        SUB: element[out] = reduced(element[a] + m - element[b]);
        default: element[out] = take_b != 0 ? element[b] : element[a];
      endcase
    end
  endtask

  task check_elements;
    integer number, i;
    for (number = 2; number < ELEMENTS; number = number + 1)
      for (i = 0; i < words; i = i + 1)
        check(RAM + 8 * STRIDE * number + 4 * i, element[number][32*i+:32]);
  endtask

  task check_length(input integer length);
    begin
      words = length;
      open_modulus;
      load_random(2);
      load_random(3);
      may_stall = 1'b1;
      queue(MUL, 4, 2, 3, 0);
      queue(MUL, 5, 4, 4, 0);
      queue(ADD, 6, 4, 5, 0);
      queue(SUB, 7, 2, 3, 0);
      queue(SUB, 8, 3, 2, 0);
      queue(ADD, 2, 2, 6, 0);  // in place, so it shows a stalled command that is taken twice
      queue(SELECT, 9, 7, 8, 1);
      queue(SELECT, 10, 7, 8, 0);
      queue(COPY, 3, 5, 0, 0);
      queue(SUB, 5, 5, 3, 0);
      may_stall = 1'b0;
      await_interrupt(10000);
      check(STATUS, DONE | ZERO);
      check_elements;
    end
  endtask

  task clear;
    begin
      write(CLEAR, 1023);
      write(RAM, 1);
      check_error_flag;
      await_interrupt(3000);
    end
  endtask

  task check_core;
    integer number;
    begin
      clear;
      check_length(1);
      check_length(8);
      check_length(MOST_WORDS);
      if (wait_states == 0) fail("a full queue did not stall the bus");
      clear;
      for (number = 0; number < ELEMENTS; number = number + 1) element[number] = 0;
      check_elements;
    end
  endtask
endmodule
