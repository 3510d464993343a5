"""The energy, time and memory of one protocol in one scenario, from costs that are passed in."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from motecrypt.plan import link, traffic
from motecrypt.plan.protocol import Call, Exchange, Protocol, Side
from motecrypt.plan.scenario import Scenario
from motecrypt.plan.traffic import Group


@dataclass(frozen=True)
class Cost:
    """One call. On the SoC, `leakage_w` is that of all that it needs, its `cores` among them."""

    energy_j: float
    seconds: float
    ram_bytes: int = 0
    leakage_w: float = 0
    cores: Mapping[str, Mapping[str, int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Platform:
    """`code_bytes` is the flash of an image that holds some calls. The SoC has no `sleep_w`."""

    radio: link.Radio
    battery_j: float
    sleep_w: float | None
    costs: Mapping[Call, Cost]
    code_bytes: Mapping[frozenset[Call], int]


@dataclass(frozen=True)
class Estimate:
    """Energies are for one message, over all nodes. The rest are for the nodes worst off.

    `busy` is a share of the time, of which `busy_pairing` does not grow with the rate.
    """

    computing_j: float
    sending_j: float
    receiving_j: float
    setup_j: float
    life_s: float
    first_empty: str
    power_w: float
    idle_w: float
    delay_s: float
    busy: float
    busy_pairing: float
    payload_bytes: int
    flash_bytes: int
    ram_bytes: int

    @property
    def energy_j(self) -> float:
        return self.computing_j + self.sending_j + self.receiving_j + self.setup_j


@dataclass
class _Spent:
    computing_j: float = 0
    sending_j: float = 0
    receiving_j: float = 0
    computing_s: float = 0
    radio_s: float = 0

    @property
    def energy_j(self) -> float:
        return self.computing_j + self.sending_j + self.receiving_j

    @property
    def seconds(self) -> float:
        return self.computing_s + self.radio_s

    def add(self, other: "_Spent", times: float) -> "_Spent":
        self.computing_j += times * other.computing_j
        self.sending_j += times * other.sending_j
        self.receiving_j += times * other.receiving_j
        self.computing_s += times * other.computing_s
        self.radio_s += times * other.radio_s
        return self


@dataclass(frozen=True)
class _Run:
    """One exchange: its sender, each of its receivers, and all of its relays together."""

    sender: _Spent
    receiver: _Spent
    relays: _Spent

    def at_rates(self, sends: float, receives: float, relays: float) -> _Spent:
        return (
            _Spent().add(self.sender, sends).add(self.receiver, receives).add(self.relays, relays)
        )


def _run(exchange: Exchange, scenario: Scenario, platform: Platform) -> _Run:
    def computing(side: Side, role: str) -> _Spent:
        spent = _Spent()
        if scenario.gateway != role:
            for call, times in side.calls.items():
                spent.computing_j += times * platform.costs[call].energy_j
                spent.computing_s += times * platform.costs[call].seconds
        return spent

    run = _Run(
        computing(exchange.sender, "sender"), computing(exchange.receiver, "receiver"), _Spent()
    )
    way = link.tree(scenario.verifier_count if scenario.is_broadcast else 1, scenario.hops)
    for side, origin, end in (
        (exchange.sender, run.sender, run.receiver),
        (exchange.receiver, run.receiver, run.sender),
    ):
        for payload in side.sends:
            if scenario.is_broadcast:
                hop = link.broadcast(platform.radio, payload, scenario.loss, way.fan_out)
            else:
                hop = link.unicast(platform.radio, payload, scenario.loss)
            sending = _Spent(sending_j=hop.send_j, radio_s=hop.seconds)
            receiving = _Spent(receiving_j=hop.receive_j, radio_s=hop.seconds)
            origin.add(sending, 1)
            end.add(receiving, 1)
            run.relays.add(sending, way.relays).add(receiving, way.bystanders)
    return run


def _renewals(protocol: Protocol, scenario: Scenario) -> float:
    """New keys for each message. The first is loaded before deployment, and may be enough."""
    if protocol.capacity is None or scenario.rate * scenario.lifetime <= protocol.capacity:
        return 0
    return 1 / (protocol.capacity - 1)


def calls_of(protocol: Protocol, group: Group) -> frozenset[Call]:
    return protocol.calls(sending=group.sends > 0, receiving=group.receives > 0)


def images_of(protocol: Protocol, scenario: Scenario) -> set[frozenset[Call]]:
    """The calls that a node may have to hold, with any number of verifiers."""
    images = {calls_of(protocol, group) for group in traffic.of(scenario).groups}
    if 1 < scenario.sender_count < scenario.nodes and not scenario.gateway:
        images |= {protocol.calls(sending=True, receiving=both) for both in (False, True)}
    return images


def _memory(
    protocol: Protocol, scenario: Scenario, group: Group, platform: Platform
) -> tuple[int, int]:
    """Flash and RAM: the code, the keys, the largest call, and room for the largest payload."""
    is_pairwise = scenario.task == "pairwise"
    held = [(protocol.sender_keys, group.sends_to), (protocol.receiver_keys, group.receives_from)]
    if is_pairwise:
        held = [(protocol.sender_keys, group.peers)]
    payloads = protocol.message.payloads
    if protocol.setup and (is_pairwise or _renewals(protocol, scenario)):
        payloads += protocol.setup.payloads
    calls = calls_of(protocol, group)
    flash = platform.code_bytes[calls]
    ram = max(platform.costs[call].ram_bytes for call in calls) + max(payloads)
    for keys, peers in held:
        if peers:
            flash += keys.flash + math.ceil(round(peers, 6)) * keys.flash_per_peer
            ram += keys.ram + math.ceil(round(peers, 6)) * keys.ram_per_peer
    return flash, ram


def _setup_loads(
    protocol: Protocol, scenario: Scenario, load: traffic.Traffic
) -> tuple[list[tuple[float, float]], float]:
    """Set-ups a second: each group's as sender and as receiver, and the whole network's."""
    if protocol.capacity:
        share = _renewals(protocol, scenario)
        rates = [(share * group.sends, share * group.receives) for group in load.groups]
        return rates, share * load.messages
    period = min(scenario.rekey or math.inf, scenario.lifetime)
    each = [group.peers / period for group in load.groups]
    ends = sum(group.count * rate for group, rate in zip(load.groups, each, strict=True))
    rates = [(0.0, rate) if scenario.gateway == "sender" else (rate, 0.0) for rate in each]
    return rates, ends if scenario.gateway else ends / 2


def estimate(protocol: Protocol, scenario: Scenario, platform: Platform) -> Estimate:
    load, message = traffic.of(scenario), _run(protocol.message, scenario, platform)
    nothing = _Run(_Spent(), _Spent(), _Spent())
    setup = _run(protocol.setup, scenario, platform) if protocol.setup else nothing
    setup_rates, setups = _setup_loads(protocol, scenario, load)

    # All of these are rates: watts, and seconds in a second.
    network, network_setup = message.at_rates(0, 0, load.messages), setup.at_rates(0, 0, setups)
    draws, shares, memories = [], [], []
    for group, (as_sender, as_receiver) in zip(load.groups, setup_rates, strict=True):
        own = message.at_rates(group.sends, group.receives, 0)
        own_setup = setup.at_rates(as_sender, as_receiver, 0)
        network.add(own, group.count)
        network_setup.add(own_setup, group.count)
        own_setup.add(setup.relays, setups / scenario.nodes)
        own.add(message.relays, load.messages / scenario.nodes).add(own_setup, 1)

        sleep_w = platform.sleep_w
        if sleep_w is None:
            sleep_w = max(platform.costs[call].leakage_w for call in calls_of(protocol, group))
        idle_w = sleep_w * max(0, 1 - own.computing_s)
        idle_w += platform.radio.receive_w * min(scenario.listening, max(0, 1 - own.radio_s))
        draws.append((own.energy_j + idle_w, idle_w, group.name))
        shares.append((own.seconds, 0 if protocol.capacity else own_setup.seconds))
        memories.append(_memory(protocol, scenario, group, platform))

    (power_w, idle_w, first_empty), (busy, busy_pairing) = max(draws), max(shares)
    computing_s = message.sender.computing_s + message.receiver.computing_s
    return Estimate(
        computing_j=network.computing_j / load.messages,
        sending_j=network.sending_j / load.messages,
        receiving_j=network.receiving_j / load.messages,
        setup_j=network_setup.energy_j / load.messages,
        life_s=platform.battery_j / power_w,
        first_empty=first_empty,
        power_w=power_w,
        idle_w=idle_w,
        delay_s=computing_s + scenario.hops * message.sender.radio_s,
        busy=busy,
        busy_pairing=busy_pairing,
        payload_bytes=sum(protocol.message.payloads),
        flash_bytes=max(flash for flash, _ in memories),
        ram_bytes=max(ram for _, ram in memories),
    )
