// Draws each .plot from its data-chart attribute (see ChartData): the first few at once, and the
// rest as they come near the screen.
(() => {
  "use strict";
  const TURN = 2 * Math.PI;
  const MAGMA = ["#0d0b26", "#23175c", "#7d2482", "#f2654f", "#fcfdbf"];
  const IDLE = "#05040f";
  const HEAT_DECADES = 4;
  const LABELLED_NODES = 6;
  const BASE = 7;
  const DRAWN_AT_ONCE = 16;

  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
  const blend = (share, colours) => echarts.color.lerp(Math.max(0, Math.min(1, share)), colours);
  const figure = (value) => value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
  const brief = (value) => value.toLocaleString("en", { notation: "compact" });

  // A tooltip is built from elements, because ECharts would read a string as HTML.
  function tooltip(lines) {
    const formatter = (point) => {
      const tip = Object.assign(document.createElement("div"), { className: "tip" });
      for (const textContent of lines(point).filter(Boolean)) {
        tip.append(Object.assign(document.createElement("div"), { textContent }));
      }
      return tip;
    };
    const textStyle = { color: css("ink"), fontSize: 12 };
    return { formatter, textStyle, confine: true, backgroundColor: css("card"), borderColor: css("line") };
  }

  const shapes = (count, draw, options) => ({
    type: "custom",
    coordinateSystem: "none",
    progressive: 0,
    data: Array.from({ length: count }, (_, index) => index),
    renderItem: ({ dataIndex }, api) => draw(dataIndex, api),
    ...options,
  });

  const label = (text, x, y, style) => ({
    type: "text",
    silent: true,
    style: { text, x, y, align: "center", fill: css("soft"), font: "11px " + css("sans"), ...style },
  });

  const axis = (formatter, options) => ({
    type: "value",
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { show: false },
    axisLabel: { formatter, color: css("soft"), fontSize: 11, fontFamily: css("sans") },
    ...options,
  });

  // Each range is a bar at its true place on the ring. Lines join one range to its replicas:
  // the range under the pointer, and at first the heaviest.
  function ring({ arcs, nodes, scale }, chart) {
    const [cx, cy] = [chart.getWidth() / 2, chart.getHeight() / 2 + 7];
    const outer = Math.min(cx, cy - 14) - 12;
    const inner = outer * 0.66;
    const ramp = [css("low"), css("high")];
    const [card, well, ink, bad] = ["card", "well", "ink", "bad-fill"].map(css);
    const angle = (position) => position * TURN - TURN / 4;
    const point = (position, r) => [cx + r * Math.cos(angle(position)), cy + r * Math.sin(angle(position))];
    const middle = (arc) => (arc.from + arc.to) / 2;
    const labelled = nodes.length <= LABELLED_NODES;
    const largestDot = labelled ? 15 : Math.min(13, (0.42 * inner) / Math.sqrt(nodes.length));

    function seat(index) {
      if (nodes.length === 1) return [cx, cy - 12];
      if (nodes.length > 16) return point(index * 0.381966, inner * 0.84 * Math.sqrt((index + 0.5) / nodes.length));
      const [x, y] = point(index / nodes.length, inner * (nodes.length <= 4 ? 0.5 : labelled ? 0.6 : 0.68));
      return [x, labelled ? y - (nodes.length === 3 ? 2 : 12) : y];
    }

    function bar(index) {
      const arc = arcs[index];
      const [share, unknown] = [arc.value / scale, arc.value === null];
      const r = unknown ? outer : inner + BASE + share * (outer - inner - BASE);
      const gap = arcs.length > 120 ? 0 : Math.min(0.001, (arc.to - arc.from) / 6);
      const half = Math.max((arc.to - arc.from) / 2 - gap, arc.flagged ? 0.002 : 0.0006);
      const span = { cx, cy, r0: inner, startAngle: angle(middle(arc) - half), endAngle: angle(middle(arc) + half) };
      const style = unknown
        ? { fill: card, stroke: css("soft"), lineDash: [3, 3] }
        : { fill: arc.flagged ? bad : blend(share, ramp) };
      const [x, y] = point(middle(arc), outer + 7);
      const children = [
        { type: "sector", shape: { ...span, r: outer }, style: { fill: well } },
        { type: "sector", shape: { ...span, r }, style },
        arc.flagged && { type: "circle", shape: { cx: x, cy: y, r: 3.5 }, style: { fill: bad } },
      ];
      return { type: "group", children: children.filter(Boolean) };
    }

    function node(index) {
      const { name, share, text } = nodes[index];
      const [x, y] = seat(index);
      const r = largestDot * (share === null ? 0.5 : Math.max(labelled ? 0.25 : 0.45, Math.sqrt(share)));
      const style = share === null ? { fill: card, stroke: css("soft") } : { fill: blend(share, ramp) };
      const fit = { width: inner * 0.7, overflow: "truncate", stroke: card, lineWidth: 5 };
      const labels = [
        label(name, x, y + r + 4, fit),
        label(text, x, y + r + 17, { ...fit, fill: ink, font: "bold 11px " + css("sans") }),
      ];
      return { type: "group", children: [{ type: "circle", shape: { cx: x, cy: y, r }, style }, ...(labelled ? labels : [])] };
    }

    function links(arc) {
      const [x1, y1] = point(middle(arc), inner - 2);
      const seats = arc.replicas.map((name) => seat(nodes.findIndex((next) => next.name === name)));
      const style = { stroke: arc.flagged ? bad : css("soft"), lineWidth: 1.25, opacity: 0.7 };
      const line = (index) => ({ type: "line", shape: { x1, y1, x2: seats[index][0], y2: seats[index][1] }, style });
      return shapes(seats.length, line, { id: "links", silent: true, z: 2 });
    }

    const track = () => ({
      type: "group",
      children: [
        { type: "circle", shape: { cx, cy, r: inner - 3 }, style: { fill: "none", stroke: css("line") } },
        { type: "line", shape: { x1: cx, y1: cy - outer - 6, x2: cx, y2: cy - outer }, style: { stroke: css("soft") } },
        label("lowest token →", cx - 3, cy - outer - 20, { align: "left" }),
      ],
    });
    const heaviest = arcs.reduce((most, arc) => (arc.value > most.value ? arc : most));
    chart.off("mouseover");
    chart.on("mouseover", { seriesId: "arcs" }, ({ dataIndex }) => chart.setOption({ series: [links(arcs[dataIndex])] }));
    return {
      series: [
        shapes(1, track, { id: "track", silent: true, z: 1 }),
        links(heaviest),
        shapes(arcs.length, bar, { id: "arcs", z: 3 }),
        shapes(nodes.length, node, { id: "nodes", z: 4 }),
      ],
      tooltip: tooltip(({ seriesId, dataIndex }) => {
        if (seriesId === "nodes") return [nodes[dataIndex].name, nodes[dataIndex].text];
        const arc = arcs[dataIndex];
        return [arc.text, arc.label, arc.replicas.length && "Held by " + arc.replicas.join(", ")];
      }),
    };
  }

  // Time runs across and tokens down. The colours are fixed: a quiet table stays dark.
  function heat({ seconds, bands, rates }) {
    const rows = bands.flatMap((band, index) =>
      band.to > 1.000001
        ? [{ ...band, index, to: 1 }, { ...band, index, from: 0, to: band.to - 1 }]
        : [{ ...band, index }],
    );
    const cell = (index) => [Math.floor(index / rows.length), rows[index % rows.length]];
    function draw(index, api) {
      const [column, row] = cell(index);
      const rate = rates[column][row.index];
      const [x, y] = api.coord([seconds[column], row.from]).map(Math.round);
      const [right, bottom] = api.coord([seconds[column + 1], row.to]).map(Math.round);
      const fill = rate > 0 ? blend(Math.log10(rate) / HEAT_DECADES, MAGMA) : IDLE;
      return { type: "rect", shape: { x, y, width: right - x, height: Math.max(1, bottom - y) }, style: { fill } };
    }
    const place = (share) => (share === 0 ? "lowest" : share === 1 ? "highest" : 100 * share + "%");
    const xAxis = axis((at) => figure(at) + " s", { min: seconds[0], max: seconds.at(-1) });
    xAxis.axisLabel.showMaxLabel = false;
    return {
      grid: { left: 48, right: 0, top: 6, bottom: 22 },
      xAxis,
      yAxis: axis(place, { min: 0, max: 1, interval: 0.25, inverse: true }),
      series: [shapes(rates.length * rows.length, draw, { coordinateSystem: "cartesian2d" })],
      tooltip: tooltip(({ dataIndex }) => {
        const [column, row] = cell(dataIndex);
        const time = `${figure(seconds[column])} s to ${figure(seconds[column + 1])} s`;
        return [figure(rates[column][row.index]) + " requests/s", time, row.label];
      }),
    };
  }

  // The height is the logarithm of the count, from below one, so that a single partition shows.
  function histogram({ slots, limitAt, limit, scale }, chart) {
    const FLOOR = -0.5;
    const top = Math.max(1, Math.ceil(Math.log10(scale)));
    const every = Math.ceil((slots.length * 64) / (chart.getWidth() - 44));
    const fills = { bad: css("bad-fill"), warning: css("warning-fill"), plain: css("accent") };
    function bar(index, api) {
      const [edge, count, , tone] = slots[index];
      const [x, base] = api.coord([index, FLOOR]);
      const [right, y] = api.coord([index + 1, count ? Math.log10(count) : FLOOR]);
      const shape = { x: x + 1, y, width: Math.max(1, right - x - 2), height: base - y, r: [3, 3, 0, 0] };
      const children = [
        count > 0 && { type: "rect", shape, style: { fill: fills[tone] } },
        tone !== "plain" && label(brief(count), (x + right) / 2, y - 15, { fill: css(tone), font: "bold 11px " + css("sans") }),
        (index - limitAt) % every === 0 && label(edge, x, base + 8),
      ];
      return { type: "group", children: children.filter(Boolean) };
    }
    function rules(_, api) {
      const [[left, base], [right, ceiling]] = [api.coord([0, FLOOR]), api.coord([slots.length, top])];
      const rule = (x1, y1, x2, y2, style) => ({ type: "line", shape: { x1, y1, x2, y2 }, style });
      const children = [rule(left, base, right, base, { stroke: css("soft") })];
      for (let power = 0; power <= top; power++) {
        const y = api.coord([0, power])[1];
        children.push(rule(left, y, right, y, { stroke: css("line") }), label(brief(10 ** power), left - 8, y - 5, { align: "right" }));
      }
      const x = api.coord([limitAt, 0])[0];
      children.push(
        { type: "rect", shape: { x, y: ceiling, width: right - x, height: base - ceiling }, style: { fill: fills.bad, opacity: 0.08 } },
        rule(x, ceiling - 16, x, base, { stroke: css("ink"), lineDash: [4, 3], lineWidth: 1.5 }),
        label("limit " + limit, x - 6, ceiling - 16, { align: "right", fill: css("ink") }),
      );
      return { type: "group", children };
    }
    const plane = { coordinateSystem: "cartesian2d" };
    return {
      grid: { left: 40, right: 4, top: 20, bottom: 24 },
      xAxis: { show: false, min: 0, max: slots.length },
      yAxis: { show: false, min: FLOOR, max: top },
      series: [shapes(1, rules, { ...plane, silent: true }), shapes(slots.length, bar, plane)],
      tooltip: tooltip(({ dataIndex }) => [slots[dataIndex][2]]),
    };
  }

  const drawnWidth = new Map();
  function draw(plot) {
    if (!plot.clientWidth) return;
    const { kind } = plot.dataset;
    const renderer = kind === "heat" ? "canvas" : "svg";
    const chart = echarts.getInstanceByDom(plot) ?? echarts.init(plot, null, { renderer });
    chart.clear();
    chart.resize();
    const option = { ring, heat, histogram }[kind](JSON.parse(plot.dataset.chart), chart);
    chart.setOption({ animation: false, ...option });
    chart.getZr().flush();
    drawnWidth.set(plot, plot.clientWidth);
  }

  // Observing a plot's size reports it at once, which is what first draws a folded or distant one.
  const refit = ({ target }) => drawnWidth.get(target) === target.clientWidth || draw(target);
  const sized = new ResizeObserver((entries) => entries.forEach(refit));
  const near = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && sized.observe(entry.target)),
    { rootMargin: "800px" },
  );
  const plots = [...document.querySelectorAll(".plot")];
  const unfolded = () => plots.filter((plot) => !plot.closest("details:not([open])"));
  unfolded().slice(0, DRAWN_AT_ONCE).forEach(draw);
  plots.forEach((plot) => near.observe(plot));
  addEventListener("restyle", () => {
    const printing = document.documentElement.classList.contains("printing");
    (printing ? unfolded() : [...drawnWidth.keys()]).forEach(draw);
  });
})();
