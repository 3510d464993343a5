// Writing {a, b} starts a product. A read gives it, once irq_o is high.
module mul16 #(parameter int D = 2) (
    input  logic        clk_i, rst_ni, wb_cyc_i, wb_stb_i, wb_we_i,
    input  logic [ 0:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o, irq_o
);
  if (16 % D != 0) $error("D must divide 16");

  logic        start, unused_read;
  logic [15:0] a_q;
  logic [ 4:0] left_q;
  logic [23:0] sum;

  mc_wishbone_slave u_port (
      .clk_i, .rst_ni, .wb_cyc_i, .wb_stb_i, .wb_we_i, .wb_ack_o,
      .read_o(unused_read), .write_o(start));

  assign sum   = wb_dat_o[31:16] + a_q * wb_dat_o[D-1:0];
  assign irq_o = left_q == 0;

  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) left_q <= 0;
    else if (start) left_q <= 16 / D;
    else if (!irq_o) left_q <= left_q - 1;

  always_ff @(posedge clk_i)
    if (start) {a_q, wb_dat_o} <= {wb_dat_i[31:16], 16'b0, wb_dat_i[15:0]};
    else if (!irq_o) wb_dat_o <= {sum[15+D:0], wb_dat_o[15:D]};
endmodule
