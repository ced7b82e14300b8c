== unordered-mesh-gather
N: 3000000..5000000
Q: 100000..200000
also: tlb-pressure
--
real(dp), allocatable :: v(:),f(:)
integer, allocatable :: e(:,:)
contains
subroutine setup
  integer :: i
  allocate(v(${N}),f(${Q}),source=1d0)
  allocate(e(2,${Q}))
  do i=1,${Q}
    e(:,i) = <<<[pick(${N}),pick(${N})]:::[i,i+pick(200)]>>>
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${Q}
    f(i) = v(e(1,i))-v(e(2,i))
    ${WORK(i)}
  end do
  step = bits(f(seven))
end function

== charge-deposition
N: 3000000..5000000
Q: 100000..200000
also: tlb-pressure
--
real(dp), allocatable :: g(:)
integer, allocatable :: c(:)
contains
subroutine setup
  integer :: i
  allocate(g(${N}+1),source=0d0)
  allocate(c(2*${Q}))
  do i=1,2*${Q}
    c(i) = <<<pick(${N}):::i+pick(9)>>>
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,2*${Q}
    g(c(i)) = g(c(i))+0.5d0
    g(c(i)+1) = g(c(i)+1)+0.5d0
  end do
  step = bits(g(seven))
end function

== vector-subscript
N: 3000000..5000000
Q: 100000..200000
also: tlb-pressure
--
real, allocatable :: a(:),b(:)
integer, allocatable :: p(:)
contains
subroutine setup
  integer :: i
  allocate(a(2*${N}),b(3*${Q}),source=1.0)
  allocate(p(3*${Q}))
  do i=1,3*${Q}
    p(i) = <<<pick(2*${N}):::2*i>>>
  end do
end subroutine
integer(i8) function step()
  b(:) = a(p)
  step = int(b(seven))
end function

== small-coefficient-table
also: scalar-loop
--
real(dp) :: t(200),y(5000)
integer :: k(5000)
contains
subroutine setup
  integer :: i
  call random_number(t)
  do i=1,5000
    k(i) = pick(200)
  end do
end subroutine
integer(i8) function step()
  y = 2*t(k)
  step = bits(y(seven))
end function
