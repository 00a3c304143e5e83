/** plotly.js, which figure/plotting.js loads as a plain script. */
declare const Plotly: any;
