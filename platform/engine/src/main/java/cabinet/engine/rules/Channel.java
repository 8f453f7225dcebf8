package cabinet.engine.rules;

import cabinet.api.Component;

/** A sent component: its place among all of them, its opcodes, and its system's priority and audience. */
public record Channel(
        int index, Component<?> component, int system, int function, int everyTicks, Reach reach, boolean isLarge) {}
