// SPDX-License-Identifier: Apache-2.0
// Convolves random polynomials of two lengths, and compares the core with the schoolbook sum.
// The last line is PASS, or the run stops at FAIL. +seed=N chooses other operands.
module ntru_tb;
  parameter integer N = 509;
  parameter integer Q_BITS = N == 167 ? 7 : 11;
  parameter integer LANES = 32;
  parameter integer ASIC = 0;

  localparam integer ADDRESS_BITS = 11;
  localparam [31:0] ID_VALUE = 32'h4e545201;
  localparam [31:0] PARAMS_VALUE = LANES << 24 | Q_BITS << 16 | N;

`include "mc_bench.vh"
`include "mc_wishbone.vh"

  ntru #(.N(N), .Q_BITS(Q_BITS), .LANES(LANES), .ASIC(ASIC)) u_core (`MC_PORTS);

  localparam integer CLEAR = 'h8, CONVOLVE = 'h14, A = 'h800, RESULT = 'h1000;
  localparam integer B = 'h1800, ADDEND = 'h1c00;

  integer a[0:N+2], b[0:N+2], addend[0:N+2];
  integer n, adds;

  function [15:0] coefficient(input integer k);
    integer j, sum;
    begin
      sum = adds * addend[k];
      for (j = 0; j < n; j = j + 1) sum = sum + a[(n+k-j)%n] * b[j];
      coefficient = k < n ? sum[15:0] & ~(16'hffff << Q_BITS) : 16'b0;
    end
  endfunction

  task load_random;
    integer i;
    begin
      for (i = 0; i < n + 3; i = i + 1) begin
        draw;
        a[i] = random_word >> 16;
        b[i] = (random_word >> 8 & 255) % 3 - 1;
        addend[i] = (random_word & 255) % 3 - 1;
      end
      for (i = 0; i < n; i = i + 2) write(A + 2 * i, {a[i+1][15:0], a[i][15:0]});
      for (i = 0; i < n; i = i + 4) begin
        write(B + i, {b[i+3][7:0], b[i+2][7:0], b[i+1][7:0], b[i][7:0]});
        write(ADDEND + i, {addend[i+3][7:0], addend[i+2][7:0], addend[i+1][7:0], addend[i][7:0]});
      end
    end
  endtask

  task check_convolution(input integer length, input integer with_addend);
    integer i;
    begin
      {n, adds} = {length, with_addend};
      load_random;
      write(CONVOLVE, adds << 16 | n - 1);
      write(A, 1);
      check_error_flag;
      await_interrupt(2 * (LANES + (n / LANES + 2) * (n + 1)));
      check(STATUS, DONE);
      for (i = 0; i < n; i = i + 2) check(RESULT + 2 * i, {coefficient(i + 1), coefficient(i)});
    end
  endtask

  task clear;
    integer i;
    begin
      write(CLEAR, 0);
      await_interrupt(2000);
      for (i = 0; i < N; i = i + 2) check(RESULT + 2 * i, 0);
    end
  endtask

  task check_core;
    begin
      clear;
      check_convolution(N, 1);
      check_convolution(N / 4 + 1, 0);
      clear;
    end
  endtask
endmodule
