// SPDX-License-Identifier: Apache-2.0
// The ECP5's block RAM and multiplier, for which Yosys has no models: only the modes that it maps
// to, without output registers, and with RAM that starts at zero.
`define PINS4(p) p``3, p``2, p``1, p``0
`define PINS10(p) p``9, p``8, p``7, p``6, p``5, p``4, `PINS4(p)
`define PINS14(p) p``13, p``12, p``11, p``10, `PINS10(p)
`define PINS18(p) p``17, p``16, p``15, p``14, `PINS14(p)
`define PINS36(p) p``35, p``34, p``33, p``32, p``31, p``30, `PINS10(p``2), p``19, p``18, `PINS18(p)
`define SIXTEEN(p) p``0 = 0, p``1 = 0, p``2 = 0, p``3 = 0, p``4 = 0, p``5 = 0, p``6 = 0, p``7 = 0, \
    p``8 = 0, p``9 = 0, p``A = 0, p``B = 0, p``C = 0, p``D = 0, p``E = 0, p``F = 0

module MULT18X18D (
    input  logic `PINS18(A), `PINS18(B), `PINS18(C), SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
    output logic `PINS36(P)
);
  assign {`PINS36(P)} = {{18{SIGNEDA && A17}}, `PINS18(A)} * {{18{SIGNEDB && B17}}, `PINS18(B)};
endmodule

module DP16KD #(
    parameter int DATA_WIDTH_A = 18, DATA_WIDTH_B = 18,
    parameter WRITEMODE_A = "NORMAL", WRITEMODE_B = "NORMAL", REGMODE_A = "NOREG", REGMODE_B = "NOREG",
    parameter RESETMODE = "SYNC", ASYNC_RESET_RELEASE = "SYNC", GSR = "AUTO",
    parameter CSDECODE_A = "0b000", CSDECODE_B = "0b000", CLKAMUX = "CLKA", CLKBMUX = "CLKB",
    parameter `SIXTEEN(INITVAL_0), `SIXTEEN(INITVAL_1), `SIXTEEN(INITVAL_2), `SIXTEEN(INITVAL_3)
) (
    input  logic CLKA, CEA, OCEA, WEA, RSTA, CSA0, CSA1, CSA2, `PINS14(ADA), `PINS18(DIA),
    input  logic CLKB, CEB, OCEB, WEB, RSTB, CSB0, CSB1, CSB2, `PINS14(ADB), `PINS18(DIB),
    output logic `PINS18(DOA), `PINS18(DOB)
);
  // The array has the shape of port A. A port B of another width must stay unused.
  localparam int WIDTH = DATA_WIDTH_A;
  localparam int SHIFT = WIDTH > 4 ? $clog2(WIDTH / 9 * 8) : $clog2(WIDTH);
  localparam int LANE = WIDTH < 9 ? WIDTH : 9;

  if (REGMODE_A != "NOREG" || REGMODE_B != "NOREG" || RESETMODE != "SYNC") begin : g_unmodelled
    $error("DP16KD: this mode has no model");
  end
  always @(posedge CLKB) if (CEB && DATA_WIDTH_B != WIDTH) $fatal(1, "DP16KD: mixed widths");

  logic [WIDTH-1:0] words[16384>>SHIFT];
  logic [WIDTH-1:0] out_a, out_b;
  logic [13:0] address_a, address_b;

  assign address_a = {`PINS14(ADA)};
  assign address_b = {`PINS14(ADB)};
  // At 36 bits, A writes and B reads, each with the data pins of both.
  assign {`PINS18(DOB), `PINS18(DOA)} = WIDTH == 36 ? 36'(out_b) : {18'(out_b), 18'(out_a)};

  // In a word of several lanes, the address's low bits enable them.
  function automatic logic [WIDTH-1:0] written(input logic [13:0] address, input logic [35:0] data);
    written = words[address>>SHIFT];
    for (int i = 0; i < WIDTH / LANE; i++) begin
      if (WIDTH == LANE || address[i]) written[i*LANE+:LANE] = data[i*LANE+:LANE];
    end
  endfunction

  `define PORT(X, x, data) \
    always @(posedge CLK``X) \
      if (CE``X) begin \
        if (WE``X) words[address_``x>>SHIFT] <= written(address_``x, data); \
        if (RST``X) out_``x <= '0; \
        else if (!WE``X || WRITEMODE_``X == "READBEFOREWRITE") out_``x <= words[address_``x>>SHIFT]; \
        else if (WRITEMODE_``X == "WRITETHROUGH") out_``x <= written(address_``x, data); \
      end

  logic [35:0] data_a, data_b;
  assign data_a = {`PINS18(DIB), `PINS18(DIA)};
  assign data_b = 36'({`PINS18(DIB)});

  `PORT(A, a, data_a)
  `PORT(B, b, data_b)
endmodule
