/** A flat export of order lines, in which each line repeats its order and its customer. */
export function orderLines() {
  const products = ['kettle', 'toaster', 'blender', 'whisk'];
  const orders = Array.from({ length: 60 }, (_, at) => ({
    number: 1001 + at,
    placed: `${2022 + (at % 3)}-${String(1 + (at % 11)).padStart(2, '0')}-${10 + (at % 17)}`,
    customer: 1 + (at % 14),
    freight: 2.5 + ((at * 7) % 19),
    lines: 1 + (at % 4),
  }));
  const rows = orders.flatMap(({ number, placed, customer, freight, lines }) =>
    products.slice(0, lines).map((product, at) => {
      const [quantity, price] = [1 + ((number * 3 + at) % 5), 10.5 + 4 * at];
      const net = quantity * price;
      const region = ['North', 'South', 'West'][customer % 3];
      return [
        number,
        placed,
        customer,
        region,
        freight,
        product,
        quantity,
        price,
        net,
        net / 4,
        net * 1.25,
      ].join();
    }),
  );
  const header = 'order_no,placed,customer_id,region,freight,product,quantity,unit_price,net,tax,gross';
  return { csv: [header, ...rows].join('\n'), orders };
}
