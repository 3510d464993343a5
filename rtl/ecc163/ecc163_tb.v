// SPDX-License-Identifier: Apache-2.0
// Multiplies random points by random scalars, and compares the core with affine double-and-add.
// The last line is PASS, or the run stops at FAIL. +seed=N chooses other operands.
module ecc163_tb;
  parameter integer M = 163;
  parameter integer D = 4;
  parameter integer SQUARER = 1;
  parameter integer X_ONLY = 0;
  parameter integer ASIC = 0;

  localparam integer ADDRESS_BITS = 7;
  localparam [31:0] ID_VALUE = 32'h45433201;
  localparam [31:0] PARAMS_VALUE = X_ONLY << 25 | SQUARER << 24 | D << 16 | M;

`include "mc_bench.vh"
`include "mc_wishbone.vh"

  ecc163 #(.M(M), .D(D), .SQUARER(SQUARER), .X_ONLY(X_ONLY), .ASIC(ASIC)) u_core (`MC_PORTS);

  localparam integer COMMAND = 'h8, SCALAR = 'h40, POINT_X = 'h80, POINT_Y = 'hc0;
  localparam integer RANDOM_Z = 'h100, RESULT_X = 'h140, RESULT_Y = 'h180;
  localparam [31:0] MUL_KOBLITZ = 1, MUL_RANDOM = 2, CLEAR = 3;
  localparam integer WORDS = (M + 31) / 32;

  // The field's polynomial without z^m, and the b of MUL_RANDOM.
  function [282:0] low_terms(input integer m);
    case (m)
      131: low_terms = 283'h10d;
      139: low_terms = 283'h129;
      151: low_terms = 283'h9;
      163: low_terms = 283'hc9;
      233: low_terms = 283'h4000000000000000001;
      283: low_terms = 283'h10a1;
      default: low_terms = 0;
    endcase
  endfunction

  function [282:0] other_b(input integer m);
    case (m)
      131: other_b = 283'h217c05610884b63b9c6c7291678f9d341;
      139: other_b = 283'h35;
      151: other_b = 283'h74;
      163: other_b = 283'h20a601907b8c953ca1481eb10512f78744a3205fd;
      233: other_b = 283'h66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad;
      283: other_b = 283'h27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5;
      default: other_b = 0;
    endcase
  endfunction

  localparam [282:0] LOW_TERMS = low_terms(M), OTHER_B = other_b(M);
  localparam [M:0] POLYNOMIAL = {1'b1, LOW_TERMS[M-1:0]};

  function [M-1:0] times(input [M-1:0] u, input [M-1:0] v);
    reg [M:0] sum;
    integer i;
    begin
      sum = 0;
      for (i = M - 1; i >= 0; i = i - 1) begin
        sum = sum << 1;
        if (sum[M]) sum = sum ^ POLYNOMIAL;
        if (v[i]) sum = sum ^ {1'b0, u};
      end
      times = sum[M-1:0];
    end
  endfunction

  // By the binary form of Euclid's algorithm, which keeps g/u = h/v = top/bottom.
  function [M-1:0] over(input [M-1:0] top, input [M-1:0] bottom);
    reg [M:0] u, v, g, h;
    begin
      {u, v, g, h} = {1'b0, bottom, POLYNOMIAL, 1'b0, top, 1'b0, {M{1'b0}}};
      while (u > 1) begin
        if (u[0]) begin
          if (u < v) {u, v, g, h} = {v, u, h, g};
          u = u ^ v;
          g = g ^ h;
        end
        u = u >> 1;
        g = (g[0] ? g ^ POLYNOMIAL : g) >> 1;
      end
      over = g[M-1:0];
    end
  endfunction

  reg [M-1:0] k, px, py, a, x, y;

  // (x, y) += (other_x, any y), along a line of this slope.
  task follow(input [M-1:0] slope, input [M-1:0] other_x);
    reg [M-1:0] new_x;
    begin
      new_x = times(slope, slope) ^ slope ^ x ^ other_x ^ a;
      y = times(slope, x ^ new_x) ^ new_x ^ y;
      x = new_x;
    end
  endtask

  task multiply_by_definition(input [M-1:0] b);
    integer i;
    reg started;
    begin
      // The core never sees a. So take the one whose curve holds the point.
      a = over(times(py, py ^ px) ^ b, times(px, px)) ^ px;
      {x, y, started} = {px, py, 1'b0};
      for (i = M - 1; i >= 0; i = i - 1) begin
        if (started) follow(x ^ over(y, x), x);
        if (started && k[i]) follow(over(y ^ py, x ^ px), px);
        started = started | k[i];
      end
    end
  endtask

  task load_random(input integer offset, output [M-1:0] value);
    integer i;
    reg [32*WORDS-1:0] words;
    begin
      for (i = 0; i < WORDS; i = i + 1) begin
        draw;
        words[32*i+:32] = i == WORDS - 1 ? random_word >> 32 * WORDS - M : random_word;
        write(offset + 4 * i, words[32*i+:32]);
      end
      value = words[M-1:0];
    end
  endtask

  task fetch(input integer offset, output [M-1:0] value);
    integer i;
    reg [32*WORDS-1:0] words;
    begin
      for (i = 0; i < WORDS; i = i + 1) begin
        read(offset + 4 * i);
        words[32*i+:32] = data;
      end
      if (words >> M !== 0) fail("a result has too many bits");
      value = words[M-1:0];
    end
  endtask

  task check_multiplication(input [31:0] command, input [M-1:0] b);
    reg [M-1:0] first, second;
    begin
      load_random(SCALAR, k);
      load_random(POINT_X, px);
      load_random(POINT_Y, py);
      load_random(RANDOM_Z, first);
      check(STATUS, 0);
      write(COMMAND, command);
      check(STATUS, BUSY);
      write(SCALAR, 1);
      check_error_flag;
      await_interrupt(16 * M * (M / D + 2));
      check(STATUS, DONE);

      fetch(RESULT_X, first);
      fetch(RESULT_Y, second);
      multiply_by_definition(b);
      if (X_ONLY != 0 ? over(first, second) !== x || second == 0 : {first, second} !== {x, y})
        fail("kP is wrong");

      write(COMMAND, CLEAR);
      tick;
      fetch(RESULT_X, first);
      fetch(RESULT_Y, second);
      if ({first, second} !== 0) fail("CLEAR left the result");
    end
  endtask

  task check_core;
    begin
      check_multiplication(MUL_KOBLITZ, 1);
      check_multiplication(MUL_RANDOM, OTHER_B[M-1:0]);
    end
  endtask
endmodule
