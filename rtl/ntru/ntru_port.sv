// SPDX-License-Identifier: Apache-2.0
// The registers that core.toml describes. An access that cannot be obeyed only sets ERROR.
module ntru_port #(
    parameter int N = 167,
    parameter int Q_BITS = 7,
    parameter int LANES = 1,
    parameter int INDEX_BITS = 8,
    parameter int ASIC = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic test_en_i,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [10:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        irq_o,

    output logic                  start_o,
    output logic                  clear_o,
    output logic [INDEX_BITS-1:0] last_o,
    output logic                  with_addend_o,
    input  logic                  busy_i,
    input  logic                  finishes_i,

    output logic                a_write_o,
    output logic                ternary_write_o,
    output logic                result_read_o,
    input  logic [2*Q_BITS-1:0] results_i
);
  localparam logic [10:0] ID = 0, PARAMS = 1, CLEAR = 2, STATUS = 3, IRQ = 4, CONVOLVE = 5;
  localparam logic [1:0] A = 1, RESULT = 2, TERNARY = 3;

  localparam logic [31:0] ID_VALUE = {"NTR", 8'd1};
  localparam logic [31:0] PARAMS_VALUE = {8'(LANES), 8'(Q_BITS), 16'(N)};
  localparam int DONE_BIT = 1, ERROR_BIT = 2, ADD_BIT = 16;

  logic read, write;

  mc_wishbone_slave u_slave (
      .clk_i,
      .rst_ni,
      .wb_cyc_i,
      .wb_stb_i,
      .wb_we_i,
      .wb_ack_o,
      .read_o (read),
      .write_o(write)
  );

  logic [1:0] window;
  logic wide_exists, ternary_exists, whole_write, idle_write, status_write, irq_write;
  logic result_wanted, refused;

  assign window = wb_adr_i[10:9];
  assign wide_exists = wb_adr_i[8:0] >> (INDEX_BITS - 1) == 0;
  assign ternary_exists = wb_adr_i[7:0] >> (INDEX_BITS - 2) == 0;

  assign whole_write = write && wb_sel_i == 4'b1111;
  assign idle_write = whole_write && !busy_i;
  assign status_write = whole_write && wb_adr_i == STATUS;
  assign irq_write = whole_write && wb_adr_i == IRQ;
  assign clear_o = whole_write && wb_adr_i == CLEAR && wb_dat_i == 0;
  assign start_o = idle_write && wb_adr_i == CONVOLVE && wb_dat_i[31:ADD_BIT+1] == 0
      && wb_dat_i[15:0] < 16'(N);
  assign a_write_o = idle_write && window == A && wide_exists;
  assign ternary_write_o = idle_write && window == TERNARY && ternary_exists;

  assign result_wanted = read && window == RESULT && !wb_ack_o;
  assign result_read_o = result_wanted && wide_exists && !busy_i;

  assign refused = result_wanted && !result_read_o
      || write && !(status_write || irq_write || clear_o || start_o || a_write_o || ternary_write_o);

  mc_register #(
      .WIDTH(INDEX_BITS + 1),
      .ASIC (ASIC)
  ) u_command (
      .clk_i,
      .rst_ni,
      .test_en_i,
      .en_i(start_o),
      .d_i ({wb_dat_i[ADD_BIT], wb_dat_i[INDEX_BITS-1:0]}),
      .q_o ({with_addend_o, last_o})
  );

  logic done_d, done_q, error_d, error_q, irq_enable_d, irq_enable_q;

  assign done_d = !start_o && !clear_o
      && (finishes_i || done_q && !(status_write && wb_dat_i[DONE_BIT]));
  assign error_d = refused || error_q && !(status_write && wb_dat_i[ERROR_BIT]);
  assign irq_enable_d = irq_write ? wb_dat_i[0] : irq_enable_q;

  mc_register #(
      .WIDTH(3),
      .ASIC (ASIC)
  ) u_flags (
      .clk_i,
      .rst_ni,
      .test_en_i,
      .en_i(write || refused || finishes_i),
      .d_i ({done_d, error_d, irq_enable_d}),
      .q_o ({done_q, error_q, irq_enable_q})
  );

  assign irq_o = done_q & irq_enable_q;

  // At any other time, the RAM's output may hold a word of a.
  logic has_results_q;

  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) has_results_q <= 1'b0;
    else has_results_q <= result_read_o;

  logic [31:0] results;
  assign results = {16'(results_i[Q_BITS+:Q_BITS]), 16'(results_i[0+:Q_BITS])};

  always_comb begin
    wb_dat_o = ID_VALUE & {32{read && wb_adr_i == ID}};
    wb_dat_o |= PARAMS_VALUE & {32{read && wb_adr_i == PARAMS}};
    wb_dat_o |= 32'({error_q, done_q, busy_i}) & {32{read && wb_adr_i == STATUS}};
    wb_dat_o |= 32'(irq_enable_q && read && wb_adr_i == IRQ);
    wb_dat_o |= results & {32{read && has_results_q}};
  end
endmodule
