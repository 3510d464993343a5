// SPDX-License-Identifier: Apache-2.0
// The iCEBreaker's pins, under the harness's names.
module bench (
    input  logic clk,
    input  logic rx,
    output logic tx,
    output logic idle,
    output logic flash_select_n,
    output logic flash_clock,
    output logic flash_in,
    input  logic flash_out,
    output logic flash_hold_n
);
  logic led_n;
  assign idle = !led_n;

  mc_board board (
      .oscillator(clk),
      .serial_rx(rx),
      .serial_tx(tx),
      .led_n,
      .spiflash_cs_n(flash_select_n),
      .spiflash_clk(flash_clock),
      .spiflash_mosi(flash_in),
      .spiflash_miso(flash_out),
      .spiflash_hold(flash_hold_n),
      .spiflash_wp()
  );
endmodule
