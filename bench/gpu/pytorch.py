"""The jobs of time.ts in PyTorch, in float32 and eager mode. Prints their pages or steps a second as JSON."""
import collections
import json
import statistics
import time

import numpy as np
import torch
import torch.nn.functional as F

WIDTHS = [15000] + [round(446 * 0.9**depth) for depth in range(15)]
PAGES, WORDS, BATCH, EPOCHS, IN_FLIGHT = 8192, 256, 128, 12, 3

torch.set_default_device("cuda")
generator = np.random.default_rng(1)
pages = [generator.choice(WIDTHS[0], WORDS, replace=False).astype(np.int32) for _ in range(PAGES)]
# For training, the pages wait on the device as a dense matrix, so no step has anything to send.
booleans = torch.zeros(PAGES, WIDTHS[0]).scatter_(1, torch.tensor(np.stack(pages)).long(), 1.0)


def layers_of(widths):
    return [(torch.randn(m, n) * 4 / m**0.5, torch.randn(n) * 0.1) for m, n in zip(widths, widths[1:])]


def pinned(*shape, dtype):
    return torch.empty(*shape, dtype=dtype, device="cpu", pin_memory=True)


@torch.inference_mode()
def encoding_rate(size, pack):
    """With `pack`, the job is Dowser's: an array a page goes in, and the caller may keep what comes out.

    Without, each batch already lies in pinned memory as one array, and its concepts stay in pinned memory.
    """
    (table, bias), *upper = layers_of(WIDTHS)
    slots = collections.deque(
        (pinned(size * WORDS, dtype=torch.int32), pinned(size, WIDTHS[-1], dtype=torch.float32), torch.cuda.Stream())
        for _ in range(IN_FLIGHT)
    )
    for at, (words, _, _) in enumerate(slots):
        np.concatenate(pages[at * size : (at + 1) * size], out=words.numpy())
    torch.cuda.synchronize()
    rates, kept = [], collections.deque(maxlen=IN_FLIGHT)
    for _ in range(8):
        start, sent = time.perf_counter(), 0
        while time.perf_counter() - start < 0.2:
            words, concepts, stream = slots[0]
            slots.rotate()
            stream.synchronize()
            if pack:
                kept.append(concepts.numpy().copy())
                np.concatenate(pages[sent % PAGES : sent % PAGES + size], out=words.numpy())
            with torch.cuda.stream(stream):
                means = F.embedding_bag(words.cuda(non_blocking=True).view(size, WORDS), table, mode="sum")
                means.add_(bias).sigmoid_()
                for weights, biases in upper:
                    means = torch.addmm(biases, means, weights).sigmoid_()
                concepts.copy_(means, non_blocking=True)
            sent += size
        torch.cuda.synchronize()
        rates.append(sent / (time.perf_counter() - start))
    return statistics.median(rates[1:])


def step_rate(step):
    rates = []
    for _ in range(EPOCHS):
        start = time.perf_counter()
        for positions in torch.randperm(PAGES).view(-1, BATCH):
            step(positions)
        torch.cuda.synchronize()
        rates.append(PAGES / BATCH / (time.perf_counter() - start))
    return statistics.median(rates[1:])


@torch.no_grad()
def rbm_rate(examples, units):
    [(weights, hidden_biases)] = layers_of([examples.shape[1], units])
    mu = examples.mean(0)
    visible_biases = torch.logit(mu, 1e-4)
    optimiser = torch.optim.AdamW([weights, visible_biases, hidden_biases], 0.001, fused=True)

    def step(positions):
        batch = examples[positions].sub_(mu)
        hidden = torch.addmm(hidden_biases, batch, weights).sigmoid_()
        centre = hidden.mean(0)
        states = torch.bernoulli(hidden).sub_(centre)
        reconstruction = torch.addmm(visible_biases, states, weights.T).sigmoid_().sub_(mu)
        echo = torch.addmm(hidden_biases, reconstruction, weights).sigmoid_().sub_(centre)
        weights.grad = (reconstruction.T @ echo).addmm_(batch.T, hidden.sub_(centre), beta=1 / BATCH, alpha=-1 / BATCH)
        visible_biases.grad, hidden_biases.grad = reconstruction.mean(0), echo.mean(0)
        optimiser.step()

    return step_rate(step)


def fine_tuning_rate():
    layers = layers_of(WIDTHS + [7])
    optimiser = torch.optim.AdamW([part.requires_grad_() for layer in layers for part in layer], 0.001, fused=True)
    labels = torch.arange(PAGES) % 7

    def step(positions):
        means = F.dropout(booleans[positions], 0.5)
        for weights, biases in layers[:-1]:
            means = torch.addmm(biases, means, weights).sigmoid()
        weights, biases = layers[-1]
        optimiser.zero_grad()
        F.cross_entropy(torch.addmm(biases, means, weights), labels[positions], label_smoothing=0.1).backward()
        optimiser.step()

    return step_rate(step)


name = f"PyTorch {torch.__version__}"
rates = {
    f"encode {size}": {name: encoding_rate(size, pack=True), "PyTorch, no copies": encoding_rate(size, pack=False)}
    for size in (256, 2048)
}
rates["CD-1 15000x446"] = {name: rbm_rate(booleans, 446)}
rates["CD-1 446x401"] = {name: rbm_rate(torch.rand(PAGES, 446), 401)}
rates["fine-tune"] = {name: fine_tuning_rate()}
print(json.dumps(rates))
