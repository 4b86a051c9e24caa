import { randomUUID } from 'node:crypto';
import type { Broker } from 'kafkajs';
import type { Assigner } from './assignment.js';
import type { Brokers } from './brokers.js';
import { connectionFor, Refusal, type Connection } from './connection.js';
import { AssignerProtocol, type Cluster } from './kafkajs.js';
import { coordinatorOf } from './offsets.js';
import { byTopic, type Place } from './places.js';

export interface GroupSettings {
  readonly id: string;
  /** A member gets the same partitions of each. */
  readonly topics: readonly string[];
  readonly partitions: readonly number[];
  readonly assign: Assigner;
  /** Numbers each assignment, for all members alike. */
  readonly numberTerm?: () => Promise<number>;
}

export interface Seat {
  readonly number: number;
  readonly partitions: readonly number[];
  /** Those that it held in the term just before, with no other owner in between. */
  readonly kept: readonly number[];
}

interface Member {
  readonly memberId: string;
  readonly memberMetadata: Buffer;
}

/** The part of the group protocol that kafkajs's types leave out. */
interface Coordinator extends Broker {
  joinGroup(request: object): Promise<{ generationId: number; leaderId: string; memberId: string; members: Member[] }>;
  syncGroup(request: object): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: object): Promise<unknown>;
  leaveGroup(request: object): Promise<unknown>;
}

const { MemberAssignment, MemberMetadata } = AssignerProtocol;
/** How long the others wait for a member that is alive to finish its work and join again. */
const REBALANCE_MS = 60_000;

const packed = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** What a refusal says of a membership: that the group is forming anew, or has done so without this member. */
export function fateIn(error: unknown): 'rebalancing' | 'expelled' | undefined {
  const type = error instanceof Refusal ? error.type : '';
  if (type === 'REBALANCE_IN_PROGRESS') return 'rebalancing';
  return type === 'UNKNOWN_MEMBER_ID' || type === 'ILLEGAL_GENERATION' ? 'expelled' : undefined;
}

/** The requests of Kafka's consumer group protocol. */
export class Membership {
  readonly #connection: Connection<Cluster>;
  #memberId = '';
  #generation = NaN;
  #held: readonly number[] = [];

  constructor(
    brokers: Brokers,
    private readonly group: GroupSettings,
  ) {
    this.#connection = connectionFor(brokers, group.topics);
  }

  async join(sessionMs: number, signal: AbortSignal): Promise<Seat> {
    const [memberBefore, generationBefore] = [this.#memberId, this.#generation];
    for (;;) {
      try {
        const seat = await this.#ask((coordinator) => this.#joinThrough(coordinator, sessionMs), signal);
        const isUnbroken = this.#memberId === memberBefore && this.#generation === generationBefore + 1;
        const kept = seat.partitions.filter((partition) => isUnbroken && this.#held.includes(partition));
        this.#held = seat.partitions;
        return { ...seat, kept };
      } catch (error) {
        if (!fateIn(error)) throw error;
        if ((error as Refusal).type === 'UNKNOWN_MEMBER_ID') [this.#memberId, this.#held] = ['', []];
      }
    }
  }

  /** Gives the time at which the heartbeat that was answered set out. */
  heartbeat(signal?: AbortSignal): Promise<number> {
    return this.#ask(async (coordinator) => {
      const sentAt = performance.now();
      await coordinator.heartbeat(this.#identity);
      return sentAt;
    }, signal);
  }

  async commit(places: readonly Place[]): Promise<void> {
    if (places.length === 0) return;
    const topics = byTopic(places, ({ partition, offset, note }) => ({
      partition,
      offset: String(offset),
      metadata: note,
    }));
    const identity = this.#identity;
    await this.#ask((coordinator) => coordinator.offsetCommit({ ...identity, topics }));
  }

  /** A courtesy, which saves the others from waiting out the session. */
  async leave(): Promise<void> {
    if (this.#memberId)
      await this.#ask((coordinator) => coordinator.leaveGroup(this.#identity), AbortSignal.timeout(2000)).catch(
        () => {},
      );
    this.#connection.close();
  }

  get #identity(): { groupId: string; memberId: string; groupGenerationId: number } {
    return { groupId: this.group.id, memberId: this.#memberId, groupGenerationId: this.#generation };
  }

  #ask<T>(request: (coordinator: Coordinator) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#connection.ask(
      async (cluster) => request((await coordinatorOf(cluster, this.group.id)) as Coordinator),
      signal,
    );
  }

  async #joinThrough(coordinator: Coordinator, sessionTimeout: number): Promise<Omit<Seat, 'kept'>> {
    // A broker starts a rebalance only for a member that says something new.
    const userData = packed({ held: this.#held, attempt: randomUUID() });
    const metadata = MemberMetadata.encode({ version: 0, topics: [...this.group.topics], userData });
    const { generationId, leaderId, memberId, members } = await coordinator.joinGroup({
      ...this.#identity,
      sessionTimeout,
      rebalanceTimeout: Math.max(REBALANCE_MS, sessionTimeout),
      groupProtocols: [{ name: 'dowser', metadata }],
    });
    [this.#memberId, this.#generation] = [memberId, generationId];
    const groupAssignment = memberId === leaderId ? await this.#assign(members) : [];
    const { memberAssignment } = await coordinator.syncGroup({ ...this.#identity, generationId, groupAssignment });
    return JSON.parse(MemberAssignment.decode(memberAssignment)!.userData.toString()) as Seat;
  }

  async #assign(members: readonly Member[]): Promise<object[]> {
    const { topics, partitions, assign, numberTerm } = this.group;
    const number = (await numberTerm?.()) ?? this.#generation;
    const held = members.map(
      ({ memberMetadata }) =>
        (JSON.parse(MemberMetadata.decode(memberMetadata)!.userData.toString()) as { held: number[] }).held,
    );
    return assign(partitions, held).map((share, at) => ({
      memberId: members[at].memberId,
      memberAssignment: MemberAssignment.encode({
        version: 0,
        assignment: Object.fromEntries(topics.map((topic) => [topic, share])),
        userData: packed({ number, partitions: share }),
      }),
    }));
  }
}
