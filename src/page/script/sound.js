// The route's sounds, the horn and the buzzer, through Web Audio.

/** @import { Core } from "page/core.js" */
/** @import { Clip, Cue, Run } from "page/replies.js" */
/** @typedef {{ source: AudioBufferSourceNode, gain: GainNode, clipRate: number }} Voice */

/** Leaves room for several sounds at full volume. */
const MASTER_GAIN = 0.5;
const MOST_VOICES = 32;

export class Sound {
  isOn = true;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<string | number, { buffer: AudioBuffer, clipRate: number } | null>} */
  #clips = new Map();
  /** @type {Map<string | number, Voice>} */
  #loops = new Map();
  /** @type {Set<Voice>} */
  #voices = new Set();

  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    document.addEventListener("visibilitychange", () => document.hidden || this.#resume());
  }

  /** A browser lets a page make sound only after a click or a key. */
  allow() {
    this.#context ??= new AudioContext();
    this.#resume();
  }

  /** After a call or a locked screen, iOS has it `interrupted`. If it refuses now, the next touch tries again. */
  #resume() {
    if (this.#context && this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  forgetClips() {
    this.silence();
    this.#clips.clear();
  }

  silence() {
    for (const voice of this.#voices) voice.source.stop();
    this.#voices.clear();
    this.#loops.clear();
  }

  /** @param {Run} run */
  async play(run) {
    if (!this.isOn) return this.silence();
    for (const name of ["horn", "buzzer", ...[...run.started, ...run.loops].map((cue) => cue.number)]) {
      if (this.#context && !this.#clips.has(name)) this.#clips.set(name, await this.#load(this.#context, name));
    }
    for (const cue of run.has_horn ? [...run.started, /** @type {const} */ ("horn")] : run.started) {
      const voice = this.#start(cue === "horn" ? cue : cue.number);
      if (voice && cue !== "horn") tune(voice, cue);
      // The horn's clip ends at full volume, which would click.
      else voice?.gain.gain.setTargetAtTime(0, voice.gain.context.currentTime + 0.9, 0.02);
    }
    /** @type {Map<string | number, Pick<Cue, "gain" | "pitch">>} */
    const wanted = new Map(run.loops.map((cue) => [cue.number, cue]));
    if (run.is_buzzing) wanted.set("buzzer", { gain: 1, pitch: 1 });
    for (const [name, voice] of this.#loops) {
      if (wanted.has(name)) continue;
      voice.source.stop();
      this.#loops.delete(name);
    }
    for (const [name, cue] of wanted) {
      const voice = this.#loops.get(name) ?? this.#start(name);
      if (!voice) continue;
      voice.source.loop = true;
      tune(voice, cue);
      this.#loops.set(name, voice);
    }
  }

  /** @param {string | number} name */
  #start(name) {
    const context = this.#context;
    if (context?.state !== "running" || this.#voices.size >= MOST_VOICES) return null;
    const clip = this.#clips.get(name);
    if (!clip) return null;
    const source = new AudioBufferSourceNode(context, { buffer: clip.buffer, playbackRate: clip.clipRate });
    const voice = { source, gain: new GainNode(context, { gain: MASTER_GAIN }), clipRate: clip.clipRate };
    source.connect(voice.gain).connect(context.destination);
    source.onended = () => this.#voices.delete(voice);
    source.start();
    this.#voices.add(voice);
    return voice;
  }

  /**
   * @param {AudioContext} context
   * @param {string | number} name
   */
  async #load(context, name) {
    const { reply, bytes } = await this.core.ask({ do: "clip", sound: typeof name === "number" ? { number: name } : name });
    const { rate_hz } = /** @type {Clip} */ (reply);
    if (!rate_hz) return null;
    // Web Audio need only take rates from 8 to 96 kHz, so another is made up for by the playback rate.
    const sampleRate = Math.min(Math.max(rate_hz, 8000), 96000);
    const buffer = context.createBuffer(1, bytes.length / 4, sampleRate);
    buffer.copyToChannel(new Float32Array(bytes.buffer), 0);
    return { buffer, clipRate: rate_hz / sampleRate };
  }
}

/**
 * @param {Voice} voice
 * @param {Pick<Cue, "gain" | "pitch">} cue
 */
function tune(voice, { gain, pitch }) {
  voice.source.playbackRate.value = pitch * voice.clipRate;
  // A standing train's wheels are silent, and not one sample held for ever.
  voice.gain.gain.value = MASTER_GAIN * gain * Math.min(pitch * 20, 1);
}
